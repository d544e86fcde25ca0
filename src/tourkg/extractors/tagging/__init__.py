"""A BERT-BiLSTM-CRF tagger for spans with any labels."""
