"""From a run to advice, once and as data; then a terminal, an HTML and a text renderer."""
