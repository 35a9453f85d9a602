"""Runs lit tests quickly, and lists the ops, folds, patterns and passes that they leave out."""
