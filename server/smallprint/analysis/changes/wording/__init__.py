"""Two English wordings of one clause: whether they mean the same, and where they part."""
