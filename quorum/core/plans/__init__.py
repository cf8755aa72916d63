"""The arithmetic and logic of plans: their order, their faults and their steps' values."""
