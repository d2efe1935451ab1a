"""How often a word draws further from its other sense than from the same sense.

Run `python -m benchmarks.senses MACHINE`. None of these sentences is one of the exhibit's own.
"""

import sys

import numpy as np

from attn_machine.exhibit.measuring.meaning import CLEARLY_APART, RiseTest
from attn_machine.measure.slices import finish
from attn_machine.probes.likeness import likeness
from attn_machine.store.machine_file import load_machine

# Each line has a word, a sentence that leads to it, one of another sense, and one of the same.
TRIPLES = """\
bat|The hitter swung his wooden|Out of the cave flew a|The cricketer raised his old
bark|The angry dog gave a|The old oak has rough|The puppy let out a
spring|Flowers bloom early in the|The mattress has a broken|The snow melts in the
match|She lit the candle with a|Our team lost the football|He started the fire with a
seal|On the ice lay a|He broke the envelope's wax|The shark chased a young
crane|Steel was lifted by the|In the marsh waded a|The builders hired a tall
pitcher|She poured water from the|The ball was thrown by the|He put lemonade in the
mouse|The cat caught a little|Click the icon with your|The owl ate a small
court|The judge entered the crowded|They played tennis on the|The lawyer went to the
ring|He bought her a diamond|The boxer stepped into the|She wore a gold wedding
palm|Coconuts grow on a tall|He held the coin in his|On the beach stood a
nail|He hammered in a rusty|She painted her finger's long|The carpenter pulled out a
bow|The archer drew his long|The actor took a deep|She shot arrows from her
club|They danced all night at the|The caveman swung his heavy|The band played at the
plant|She watered the little green|He works at the power|The gardener potted a young
trunk|The elephant raised its long|Put the luggage in the|Elephants drink with their long
jam|She spread toast with strawberry|Cars sat in a traffic|He made jars of plum
cell|The prisoner sat in his|The virus infects a living|The guard locked the prison
key|She unlocked it with her|The song is in a minor|He lost the front door
fan|The room was cooled by a|The singer waved to a|Air blew from the ceiling
"""


def main(name: str) -> None:
    machine, found = load_machine(name), []
    for line in TRIPLES.splitlines():
        word, *starts = line.split("|")
        tests = (RiseTest(0, frozenset(), machine.tokenize(f"{each} {word}")) for each in starts)
        own, other, same = (finish(test.work(machine)) for test in tests)
        found.append([likeness(other, own), likeness(same, own)])
    other, same = np.swapaxes(found, 0, 1)
    print(f"layer  other sense  same sense  clearly apart, of {len(found)}")
    for passed, (far, near) in enumerate(zip(other.T, same.T, strict=True)):
        apart = (far <= near - CLEARLY_APART).sum()
        print(f"{passed:5}  {far.mean():11.2f}  {near.mean():10.2f}  {apart:13}")


if __name__ == "__main__":
    main(sys.argv[1])
