"""What a model might tell a voice agent."""

REPLY = (
    "<think>They ask. Hm.</think>Dr. Lee will see you **today**. It costs $1,249.99 in all.\n\n"
    "```\nbook(now)\n```\n\nIs that all right?"
)
PIECES = [REPLY[at : at + 3] for at in range(0, len(REPLY), 3)]
SAID = ["Dr. Lee will see you today.", "It costs $1,249.99 in all.", "Is that all right?"]
GERMAN = ["Wir sehen uns also am 3. Mai wieder.", "Bis dann."]
