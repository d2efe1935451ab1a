"""Listen: while it is on, each new screen is read aloud, and then whatever changes on it."""

import re

from PySide6.QtCore import QObject, QTimer

from attn_machine.exhibit.changes.room_actions import set_voices
from attn_machine.exhibit.scene import Running
from attn_machine_ui.i18n.words import Words, words_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.window.access.news import PAUSE_MS, News
from attn_machine_ui.window.access.voice import Voice


def pronounceable(text: str, words: Words) -> str:
    """A voice passes over the sign of "<1%", and takes a small “a” for the article."""

    def in_words(share: re.Match[str]) -> str:
        percent = words("spoken.percent", figure=share[2])
        side = {"<": "under", ">": "over"}.get(share[1])
        return words(f"spoken.{side}", percent=percent) if side else percent

    text = re.sub(r"([<>]?)(\d[\d.]*)%", in_words, text)
    return re.sub("“[a-z]”", lambda letter: letter[0].upper(), text)


class Listening(QObject):
    def __init__(self, picture: Picture, voice: Voice, window: QObject) -> None:
        super().__init__(window)
        self._state, self._voice = picture.state, voice
        self._news = News(picture, with_the_machine=False)
        self._is_on = False
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._read_out)
        voice.changed.connect(self._offer_voices)
        self._state.subscribe(self._follow)

    def _offer_voices(self) -> None:
        set_voices(self._state, self._voice.languages)

    def _follow(self) -> None:
        scene = self._state.scene
        around = scene.surroundings
        if not (around.listening and around.language in self._state.venue.voices):
            self.stop()
            return
        self._is_on = True
        # What runs by itself never pauses, and its instruction must be heard all the same.
        if scene.tour.running == Running.NOTHING or not self._pause.isActive():
            self._pause.start()

    def stop(self) -> None:
        if self._is_on:
            self._is_on = False
            self._pause.stop()
            self._news.forget()
            self._voice.hush()

    def _read_out(self) -> None:
        text, is_new_screen = self._news.take()
        if text or is_new_screen:
            self._voice.say(
                pronounceable(text, words_of(self._state)),
                self._state.scene.surroundings.language,
                is_new_screen,
            )
