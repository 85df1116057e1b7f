dump:
echo:
hurry:
install:
interrupt:
play:
remember:
weigh:
