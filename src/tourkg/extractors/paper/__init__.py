"""The papers' extractors, as stages that replace parts of the default one."""
