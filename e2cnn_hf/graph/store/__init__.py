"""`graph.sqlite`: the facts of a graph as they were written, and the nodes that linking has made of their names."""
