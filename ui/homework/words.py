"""What the homework form says, in the app and on a site."""

HAND_IN = "Hand in"  # also a place in the link; no question's id has a space
ID_LABEL = "Your student id"
ID_HELP = "Your id gives you your own numbers, so type it exactly as your teacher knows it."
CHANGE_ID = "Change the id"
ANSWER = "Your answer"
USE_BOARD = "Use this board as my answer"
SAME_BOARD = "This board is your answer."
OTHER_BOARD = "Your saved answer has other settings."
UNANSWERED = "These questions have no answer yet:"
ALL_ANSWERED = "Every question has an answer."
HOW_TO_HAND_IN = (  # Markdown
    "Save this file, and upload it to your course platform. **LearnLab does not send it to your "
    "teacher.** If you change an answer, save and upload it again."
)
SAVE = "Save the file to hand in"
