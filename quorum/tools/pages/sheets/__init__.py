"""Read a class's pages against the printed sheet that they are copies of.

`blank` finds the places for answers, and `stack` works the print out when no blank is given. `align` lays a
photo over the print, `writing` lifts the pupil's ink off it, and `copies` reads that ink.
"""
