"""Views of rounds and of figures. They show what they are given, and decide nothing."""
