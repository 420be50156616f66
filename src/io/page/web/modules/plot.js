// What all plots share.

/** Plotly reads labels as HTML and as templates. */
export function label(text) {
  return text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function axis(title, more = {}) {
  return {
    title: { text: label(title), standoff: 6 },
    gridcolor: "#edf0f3",
    linecolor: "#b9c2cc",
    mirror: true,
    ticks: "outside",
    ticklen: 3,
    zeroline: false,
    automargin: true,
    exponentformat: "e",
    ...more,
  };
}

export function draw(target, traces, layout, config = {}) {
  return Plotly.react(
    target,
    traces,
    {
      font: { family: getComputedStyle(document.body).fontFamily, size: 11, color: "#1c2530" },
      margin: { l: 50, r: 8, t: 26, b: 38 },
      showlegend: false,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", bgcolor: "rgba(0,0,0,0)" },
      ...layout,
    },
    {
      showSendToCloud: false,
      displaylogo: false,
      responsive: true,
      modeBarButtonsToRemove: ["lasso2d", "autoScale2d", "resetCameraLastSave3d"],
      ...config,
    },
  );
}
