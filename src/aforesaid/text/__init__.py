"""From raw text to the network's input: sentences, words, subword windows and features."""
