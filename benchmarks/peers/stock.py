"""A Step page built the obvious way: three dataframes, two formulas, a chart and a graph."""

import altair as alt
import pandas as pd
import streamlit as st

st.session_state["step"] = st.session_state.get("step", 1) + st.button("Next")
step = st.session_state["step"]
gains = pd.DataFrame({"attribute": list("abcd"), "gain": [(step + n) % 7 / 7 for n in range(4)]})
for size in (14, 3, 4):
    st.dataframe(pd.DataFrame({name: range(step, step + size) for name in "abcde"}))
for name in ("H", "Gain"):
    st.latex(rf"{name}(S) = \frac{{{step}}}{{14}} \log_2 \frac{{9}}{{14}}")
st.altair_chart(alt.Chart(gains).mark_bar().encode(x="gain", y="attribute"))
edges = "".join(f"{(node - 1) // 3} -> {node};" for node in range(1, 60))
st.graphviz_chart(f"digraph {{ node [shape=box style=rounded] {step % 60} [color=red] {edges} }}")
st.text(f"Step {step} of many")
