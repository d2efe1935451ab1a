"""The process that speaks for `voice.py`, with the system's own voices.

Its arguments are languages, and it prints a line of those that it has a voice for. Then it says
each line of JSON that it reads, until its input ends.
"""

import json
import os
import sys
from threading import Thread

from PySide6.QtCore import QCoreApplication, QLocale, QObject, Signal
from PySide6.QtTextToSpeech import QTextToSpeech, QVoice

# This voice of eSpeak 1.51 spells Chinese out in English: 拼音 is "pin one yin one".
GARBLED = "latin as English"


def voice_for(language: str, usual: QVoice, voices: list[QVoice]) -> QVoice | None:
    """The one that the system is set to, if it can; then one of the language's usual country."""
    wanted = QLocale(language)
    if wanted.language() == QLocale.Language.C:
        return None
    name = QLocale.languageToString(wanted.language())

    def speaks_it(voice: QVoice) -> bool:
        # Qt does not know eSpeak's code for Mandarin, so that voice can only be found by name.
        nameless = voice.language() == QLocale.Language.C
        return voice.name().startswith(name) if nameless else voice.language() == wanted.language()

    def rank(voice: QVoice) -> tuple[bool, bool, bool, str]:
        abroad = voice.locale().territory() != wanted.territory()
        return GARBLED in voice.name(), abroad, voice != usual, voice.name()

    if usual.locale() == QLocale.system() and speaks_it(usual):
        return usual
    return min(filter(speaks_it, voices), key=rank, default=None)


class Speaker(QObject):
    _heard = Signal(str)

    def __init__(self, speech: QTextToSpeech, languages: list[str]) -> None:
        super().__init__()
        self._speech, self._waiting = speech, ""
        usual, voices = speech.voice(), speech.allVoices(None)  # type: ignore[arg-type]
        found = {language: voice_for(language, usual, voices) for language in languages}
        self.voices = {language: voice for language, voice in found.items() if voice}
        self._heard.connect(self.obey)
        speech.stateChanged.connect(self._follow)

    def read_orders(self) -> None:
        """On a thread, for Windows cannot wait on a pipe in any other way."""
        for line in sys.stdin:
            self._heard.emit(line)
        self._heard.emit("")

    def obey(self, line: str) -> None:
        """Of the texts that do not interrupt, only the latest is kept, for the rest are stale."""
        if not line:
            self._speech.stop()
            QCoreApplication.quit()
            return
        text, language, interrupts = json.loads(line)
        self._waiting = ""
        if not text:
            self._speech.stop()
        elif interrupts or self._speech.state() != QTextToSpeech.State.Speaking:
            self._speech.setVoice(self.voices[language])
            self._speech.say(text)
        else:
            self._waiting = line

    def _follow(self, state: QTextToSpeech.State) -> None:
        if state == QTextToSpeech.State.Error:
            QCoreApplication.exit(1)  # the window starts another
        elif state == QTextToSpeech.State.Ready and self._waiting:
            self.obey(self._waiting)


def main() -> int:
    # A Mac's voices report through its run loop, which Qt without a window runs only if asked.
    os.environ["QT_EVENT_DISPATCHER_CORE_FOUNDATION"] = "1"
    application = QCoreApplication([])
    # Qt's wheel brings a mute engine for tests, and falls back on it where there is no other.
    engines = [name for name in QTextToSpeech.availableEngines() if name != "mock"]
    if not engines:
        return 0
    speech = QTextToSpeech()
    if speech.engine() not in engines or speech.state() == QTextToSpeech.State.Error:
        return 0
    speaker = Speaker(speech, sys.argv[1:])
    if not speaker.voices:
        return 0
    print(*speaker.voices, flush=True)
    Thread(target=speaker.read_orders, daemon=True).start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
