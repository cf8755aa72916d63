"""The stages of the graphs: a package a graph, and a module a stage."""
