dump:
hurry:
install:
play:
remember:
weigh:
