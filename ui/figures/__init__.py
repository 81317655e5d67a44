"""Results become sheets for the board. Nothing in here fits a model or imports Streamlit."""
