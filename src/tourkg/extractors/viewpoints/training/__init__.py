"""Train the default model: fine-tune a large teacher on the labels, then distil it."""
