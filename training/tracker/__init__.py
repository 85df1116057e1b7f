"""Fitting the tracker's parameters, by gradient descent through an exact filter."""
