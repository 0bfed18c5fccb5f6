"""Importance sampling: a narrower return from the same work, by playing the rounds that matter.

Only a round's first window is chosen. The rest is played as ever, cap and all, and the round then
counts for its true chance over the chance that it was given. So a poor choice can widen an
interval, but cannot bias a figure.
"""
