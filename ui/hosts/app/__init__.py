"""The Streamlit app. Nothing outside this folder and `app.py` imports Streamlit."""
