"""The game's passages that need a reader who knows what words mean.

They were written for the game, so they are in none of the machine's books. Each breaks off at the
bar, and the letter after the bar is the answer. Three letters follow that begin no sensible ending.
The Chinese ones are in pinyin, since the machine reads only Latin letters, and have their meaning.
"""

# Knowing a little about the world gives the answer.
COMMON_SENSE = {
    "en": (
        ("a rabbit munches a |carrot", "dwf"),
        ("a cow gives us |milk", "drn"),
        ("a busy bee makes |honey", "dkv"),
        ("a spider spins its |web", "drm"),
        ("my pet hen laid an |egg", "uiy"),
        ("it rains, so open your |umbrella", "kfl"),
        ("two plus three makes |five", "kbw"),
        ("after friday comes |saturday", "kvg"),
        ("a baby cat is a |kitten", "dwr"),
        ("a ripe banana is |yellow", "kvr"),
        ("open a lock with a |key", "dvw"),
        ("a week has seven |days", "kvg"),
    ),
    "zh": (
        ("xiao mao ai chi |yu", "kwp", "小猫爱吃|鱼"),
        ("xiong mao ai chi |zhu zi", "kfw", "熊猫爱吃|竹子"),
        ("xia yu le, kuai da |san", "pfw", "下雨了，快打|伞"),
        ("er jia san deng yu |wu", "kpm", "二加三等于|五"),
        ("mu ji xia le yi ge |dan", "kfr", "母鸡下了一个|蛋"),
        ("ke dou zhang da bian |qing wa", "kpr", "蝌蚪长大变|青蛙"),
        ("zhi zhu zai zhi |wang", "kfr", "蜘蛛在织|网"),
        ("chun xia qiu |dong", "kpm", "春夏秋|冬"),
        ("zhong qiu jie chi |yue bing", "kwr", "中秋节吃|月饼"),
        ("dong nan xi |bei", "kfr", "东南西|北"),
        ("chuang qian ming yue |guang", "kpw", "床前明月|光"),
        ("qi chuang xian shua |ya", "kfr", "起床先刷|牙"),
    ),
}

# The second half repeats the first but for its ending, so copying gives the wrong answer.
TRAPS = {
    "en": (
        ("ducks say quack. cows say |moo", "drk"),
        ("fire is hot. snow is |cold", "dkr"),
        ("grass is green. blood is |red", "pkn"),
        ("left and right. up and |down", "mke"),
        ("coal is black. milk is |white", "prk"),
        ("hats go on heads. socks on |feet", "mrd"),
        ("eyes can see. ears can |hear", "dkv"),
        ("hens eat corn. cows eat |grass", "dkr"),
        ("dogs can bark. fish can |swim", "kvr"),
        ("a jet is fast. a snail is |slow", "kvr"),
        ("six is even. seven is |odd", "kvr"),
        ("day is light. night is |dark", "kvr"),
    ),
    "zh": (
        ("niao hui fei. yu hui |you", "kpr", "鸟会飞，鱼会|游"),
        ("huo hen re. bing hen |leng", "kpw", "火很热，冰很|冷"),
        ("ma hen kuai. wu gui hen |man", "fpr", "马很快，乌龟很|慢"),
        ("tang hen tian. cu hen |suan", "fpr", "糖很甜，醋很|酸"),
        ("mao chi yu. yang chi |cao", "kpw", "猫吃鱼，羊吃|草"),
        ("mei shi hei de. xue shi |bai de", "kpf", "煤是黑的，雪是|白的"),
        ("yan neng kan. er neng |ting", "fpr", "眼能看，耳能|听"),
        ("xiang hen da. ma yi hen |xiao", "fpr", "象很大，蚂蚁很|小"),
        ("shan hen gao. hai hen |shen", "fpr", "山很高，海很|深"),
        ("ji chi mi. gou chi |rou", "fpw", "鸡吃米，狗吃|肉"),
        ("ma hui pao. niao hui |fei", "kwr", "马会跑，鸟会|飞"),
        ("mi hen tian. yao hen |ku", "fpr", "蜜很甜，药很|苦"),
    ),
}
