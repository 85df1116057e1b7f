"""The benchmark of Tran et al., "On Multi-resident Activity Recognition in Ambient Smart-Homes"."""
