"""The sizes at which cards are drawn. The stage then enlarges them."""

CARD_WIDTH = 1170
SHORT, MIDDLING, TALL, TALLEST = 244, 330, 420, 450
