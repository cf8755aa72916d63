"""The stages of marking a class's worksheets."""
