"""The least that a Streamlit page can do in answer to a key."""

import streamlit as st

st.session_state["step"] = st.session_state.get("step", 1) + st.button("Next", shortcut="Right")
st.text(f"Step {st.session_state['step']} of many")
