"""What the chat's parts share."""

from collections.abc import Hashable

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.cabinet.chat.galley import Galley


class ChatPart(CabinetPart):
    stays_for_chat = True
    chat: ChatReading

    def is_wanted(self, reading: Reading) -> bool:
        return reading.chat is not None

    def take_reading(self, reading: Reading) -> None:
        assert reading.chat
        self.chat = reading.chat
        self.take_chat(reading.chat)

    def take_chat(self, chat: ChatReading) -> None:
        """Keep all that `draw` needs."""

    @property
    def galley(self) -> Galley:
        return self.layout.galley

    @property
    def version(self) -> Hashable:
        return super().version, self.galley.version
