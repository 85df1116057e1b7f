install:
play:
remember:
