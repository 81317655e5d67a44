"""The mathematics of LearnLab. Nothing in here draws or knows about the app."""
