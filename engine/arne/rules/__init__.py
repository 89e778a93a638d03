"""The rules, by subject.

A card has two functions: `offer_…` lists where it may be played, and `play_…` plays it there. An
action is accepted if and only if it is on offer, so what is listed and what is allowed are one
check. `objections` only finds the words for a refusal.
"""
