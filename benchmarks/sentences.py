"""Which run, and which sentence, finish most names: python -m benchmarks.sentences [MACHINE]

A language model listed the names, words and sentences. They are for choosing: `report` has others.
"""

import sys
from collections import defaultdict

from attn_machine.measure.finishing import finished_share, fooled_share, is_fooled
from attn_machine.measure.roles import role_shares, with_role
from attn_machine.model.shape import Head
from attn_machine.model.weights import Weights
from attn_machine.store.locating import DEFAULT_MACHINE
from attn_machine.store.machine_file import load_machine
from attn_machine.text.alphabet import LETTERS
from attn_machine.text.own_word import SENTENCE, planted

NAMES = """
oliver emma liam noah ava sophia mia lucas amelia harper ethan james charlotte isabella mason
elijah aiden chloe zoe grace jack harry george freya poppy muhammad fatima aisha omar yusuf ali
zainab priya arjun rohan ananya wei xiaoming zihan yichen haoyu xinyi jiayi yuxuan meiling hiroshi
yuki sakura minjun jisoo mateo santiago valentina camila diego sofia giulia marco luca hugo louis
manon ines lena finn jonas olga dmitri ivan nadia kwame amara chidi zuri thabo anna hannah david
sarah tom ben max sam peter mary alice william michael daniel emily
"""
WORDS = """
apple banana dragon pizza rocket tiger monkey school pencil window garden yellow purple football
computer rabbit chicken coffee music robot summer winter flower orange butter castle planet doctor
bicycle kitten cookie river cheese dinosaur rainbow table train house water bread phone spider
turtle candle jacket bottle cloud pirate lemon guitar
"""
RUN_SENTENCES = """
_. _ | my name is _. my name is _ | hello _. hello _ | i met _ and _ | this is _, and _
| we saw _ and then _ | i am _. yes, _ | where is _. here is _ | dear _, dear _
| if you see _ tell _ | call me _, just _ | hi _, hello _
"""
SHORT_SENTENCES = """
_ _ | _. _ | hi _ hi _ | hi _, hi _ | hi _. hi _ | hi _, hello _ | hi _, bye _ | hello _, hello _
| hello _. hello _ | oh _, oh _ | go _ go _ | go _, go _ | dear _, dear _ | i am _. i am _
| i am _. hi _ | i met _ and _ | ask _ if _ | bye _, bye _ | hey _, hey _ | if you see _ tell _
"""
# A plus stands for the space within a name.
KINDS_OF_NAME = {
    "2": "al bo ed jo li lu mo ty yu xi em cy di vi oz aj su ji qi io",
    "3": """ava mia zoe ali wei tom ben max sam ian joe liv raj ana eli ida uma gus kim ivy jun lin
        ola pia rui tao ugo yui zac dev""",
    "4-8": " ".join(name for name in NAMES.split() if 4 <= len(name) <= 8),
    "9-12": """charlotte valentina alexander christopher maximilian guadalupe francesca aleksandra
        konstantin abdulrahman oluwaseun chukwuemeka siddharth chandrika sebastian genevieve
        przemyslaw bartholomew evangeline massimiliano yoshinori alessandro nkosinathi gwendolyn
        krishnamurti""",
    "two words": """mary+jane anna+maria jean+luc juan+pablo li+wei wang+fang min+jun abdul+aziz
        john+paul ana+sofia mei+ling sarah+lee tom+smith zhang+wei ji+woo luis+angel lily+rose
        chen+jie van+anh sri+devi""",
    "pinyin": """xiaoming zihan yichen haoyu xinyi jiayi yuxuan meiling zhiwei jianguo xiaohong
        yuhan zeyu shihan qiang xiulan wenjie ziyi jiaqi mengyao chunhua lili zhen xuan feng ting
        yiming ruolan bowen kexin""",
}


def sentences_in(listed: str) -> list[str]:
    return [each.strip().replace("_", "{0}") for each in listed.split("|")]


def print_marks(weights: Weights, copiers: list[Head]) -> None:
    sentences = sentences_in(RUN_SENTENCES)
    print(
        f"names {finished_share(weights, NAMES.split(), sentences):.1%}, "
        f"words {finished_share(weights, WORDS.split(), sentences):.1%}, "
        f"fooled {fooled_share(weights, copiers, NAMES.split(), sentences):.1%}"
    )


def print_sentences(weights: Weights, given: int) -> None:
    """The best comes first, by the mean over the kinds of name that have a letter left."""
    kinds = {
        kind: [name.replace("+", " ") for name in listed.split()]
        for kind, listed in KINDS_OF_NAME.items()
        if len(listed.split()[0]) > given
    }
    marks = {
        sentence: [finished_share(weights, names, [sentence], given) for names in kinds.values()]
        for sentence in sentences_in(SHORT_SENTENCES)
    }
    print(f"\nWhole names, given {given}\n" + "".join(f"{kind:>10}" for kind in kinds))
    for sentence in sorted(marks, key=lambda sentence: -sum(marks[sentence])):
        print("".join(f"{mark:10.0%}" for mark in marks[sentence]), "", sentence.format("_"))


def print_fooling(weights: Weights, copiers: list[Head]) -> None:
    trials = defaultdict(list)
    for sentence in sentences_in(SHORT_SENTENCES):
        for text in (planted(name, sentence) for name in NAMES.split()):
            for place, letter in enumerate(text[:-1]):
                if letter in LETTERS:
                    fooled = is_fooled(weights, copiers, text, place)
                    trials[letter if place else "the text's first"].append(fooled)
    print("\nFooled, by the letter that the threads are moved to")
    for letter, outcomes in sorted(trials.items()):
        print(f"{sum(outcomes) / len(outcomes):5.0%} of {len(outcomes):5,}  {letter}")


def main(name: str = DEFAULT_MACHINE) -> None:
    machine = load_machine(name)
    weights = machine.weights_at(machine.steps[-1])
    copiers = with_role(role_shares(weights), machine.shape, "induction")
    print_marks(weights, copiers)
    print(f"{finished_share(weights, NAMES.split(), [SENTENCE]):.1%} in the exhibit's sentence")
    for given in (1, 2):
        print_sentences(weights, given)
    print_fooling(weights, copiers)


if __name__ == "__main__":
    main(*sys.argv[1:])
