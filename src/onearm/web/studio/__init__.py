"""The designer's workbench: a page on the cabinet's server.

The page holds the text that is being edited, and its history. The server has these parts:

    routes     the page and its API. Start here
    workbench  what one studio holds, and its visits to the cabinet
    document   the one file: reading it, noticing that it changed, and saving it
    outline    a game as the page draws it: strips, tables of numbers, bets and features
    edits      what is typed in those, as a new game
    jobs       runs slow work in the background, and cancels it. There are three kinds:
    figures    the odds, beside those of the saved version
    worths     what one more of each symbol would do to the return
    review     a tuning, to accept or discard
"""
