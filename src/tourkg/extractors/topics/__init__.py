"""The topic pipeline of the relatedness paper, section 2.2."""
