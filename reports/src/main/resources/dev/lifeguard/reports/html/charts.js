// Draws each chart when it first comes near the screen, so that 500 pools open as quickly as five.
(() => {
  "use strict";
  const HEIGHT = 240;
  const SERIES = [
    { label: "In use", key: "inUse", colour: "--in-use", width: 2.25 },
    { label: "Idle", key: "idle", colour: "--idle", width: 1.5 },
    { label: "Created", key: "created", colour: "--created", width: 1.5, dash: [5, 4] },
    { label: "Lost", key: "lost", colour: "--error", width: 2, paths: uPlot.paths.stepped({ align: 1 }) },
  ];
  const TIME_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30]
    .concat([1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60))
    .concat([1, 2, 3, 6, 12, 24, 48, 168, 720, 8760].map((hours) => hours * 3600));
  const COUNT_STEPS = [...Array(16).keys()].flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power));
  const FONT = `11px ${getComputedStyle(document.body).fontFamily}`;
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const plots = new Map();

  const numbers = (list) => (list ? list.split(",").map(Number) : []);
  const seconds = (list) => numbers(list).map((millis) => millis / 1000);

  function elapsed(time) {
    if (time < 60) return `${+time.toFixed(2)} s`;
    const whole = Math.round(time);
    return [[Math.floor(whole / 3600), "h"], [Math.floor(whole / 60) % 60, "min"], [whole % 60, "s"]]
      .filter(([amount]) => amount > 0)
      .slice(0, 2)
      .map((part) => part.join(" "))
      .join(" ");
  }

  // A canvas cannot use light-dark(), so an element resolves each colour for the present theme.
  const probe = document.body.appendChild(document.createElement("i"));
  function colour(name) {
    probe.style.color = `var(${name})`;
    return getComputedStyle(probe).color;
  }

  const axis = { stroke: () => colour("--soft"), font: FONT, labelFont: FONT, labelSize: 16, ticks: { show: false } };
  const grid = { stroke: () => colour("--line"), width: 1 };
  const timeAxis = { ...axis, label: "Time since the run began", grid: { show: false }, size: 32, gap: 15, space: 75, incrs: TIME_STEPS, values: (plot, ticks) => ticks.map(elapsed) };
  // Away from the pointer, the legend shows the last figures.
  const shown = (format) => (plot, value, series, index) => format(index == null ? plot.data[series].findLast((last) => last != null) : value);

  /** Paints GC pauses below the plot, by length, sweeps along its top, and a line at each finding. */
  function paintMarks(plot, marks) {
    const { ctx, bbox } = plot;
    const px = devicePixelRatio;
    const { min, max } = plot.scales.x;
    const each = (times, fill, paint) => {
      ctx.fillStyle = colour(fill);
      ctx.beginPath();
      times.forEach((time, i) => time >= min && time <= max && paint(plot.valToPos(time, "x", true), i));
      ctx.fill();
    };
    const polygon = (...corners) => corners.forEach(([x, y], i) => (i ? ctx.lineTo(x, y) : ctx.moveTo(x, y)));
    const top = bbox.top;
    ctx.save();
    const longest = Math.max(1, ...marks.pauseLengths);
    each(marks.pauses, "--pause", (x, i) =>
      ctx.rect(x - px, top + bbox.height + px, 2 * px, (3 + (8 * marks.pauseLengths[i]) / longest) * px));
    each(marks.sweeps, "--sweep", (x) => polygon([x - 4 * px, top - 7 * px], [x + 4 * px, top - 7 * px], [x, top]));
    ctx.font = FONT.replace(/\d+/, (size) => size * px);
    ctx.textBaseline = "middle";
    for (const { time, severity, label } of marks.findings) {
      each([time], `--${severity}`, (x) => {
        // Several labels would overlap, and the caption has them all.
        if (marks.findings.length === 1) {
          const toLeft = x > bbox.left + bbox.width / 2;
          ctx.textAlign = toLeft ? "right" : "left";
          ctx.fillText(label, x + (toLeft ? -9 : 9) * px, top - 11 * px);
        }
        ctx.rect(x - px / 2, top - 6 * px, px, bbox.height + 6 * px);
        polygon([x, top - 16 * px], [x + 5 * px, top - 11 * px], [x, top - 6 * px], [x - 5 * px, top - 11 * px]);
      });
    }
    ctx.restore();
  }

  function createPoolChart(element) {
    const history = document.getElementById(element.dataset.history).dataset;
    const times = seconds(history.times);
    const end = Math.max(history.end / 1000, times.at(-1), 0.01);
    const lines = SERIES.filter(({ key }) => history[key]);
    const pauses = document.getElementById(history.pauses).dataset;
    const marks = {
      pauses: seconds(pauses.times),
      pauseLengths: numbers(pauses.nanos),
      sweeps: seconds(history.sweeps),
      findings: [...element.parentElement.querySelectorAll(".of-finding")]
        .map(({ dataset }) => ({ time: dataset.time / 1000, severity: dataset.severity, label: dataset.label })),
    };
    // The first figures are those of the pool's creation, except in old or trimmed recordings.
    const start = times.length < 2 ? 0 : Math.min(times[0], ...marks.findings.map(({ time }) => time));
    return new uPlot({
      width: element.clientWidth,
      height: HEIGHT,
      padding: [18, 18, 0, 0],
      cursor: { y: false },
      scales: {
        x: { time: false, range: (plot, from, to) => (from <= times[0] && to >= times.at(-1) ? [start, end] : [from, to]) },
        y: { range: (plot, low, high) => [Math.min(0, low), Math.max(1, high) * 1.06] },
      },
      axes: [
        timeAxis,
        { ...axis, label: "Objects", grid, size: 42, incrs: COUNT_STEPS, values: (plot, ticks) => ticks.map(compact.format) },
      ],
      series: [
        { label: "At", value: shown(elapsed) },
        ...lines.map((series) => ({
          ...series,
          stroke: () => colour(series.colour),
          fill: series.key === "inUse" ? () => colour(series.colour).replace(")", ", .1)") : undefined,
          // With few figures, the lines between them are a guess.
          points: { show: times.length < 16 && !series.paths, size: 4, fill: () => colour(series.colour) },
          value: shown((count) => count.toLocaleString("en")),
        })),
      ],
      hooks: { draw: [(plot) => paintMarks(plot, marks)] },
    }, [times, ...lines.map(({ key }) => numbers(history[key]))], element);
  }

  /** Paints each pause as a bar on the scale of the frame times, so that a frame that it made long stands on it. */
  function paintPauses(plot, pauses, fill) {
    const { ctx, bbox } = plot;
    const px = devicePixelRatio;
    const bottom = bbox.top + bbox.height;
    ctx.save();
    ctx.fillStyle = colour(fill);
    for (const [time, millis] of pauses.filter(([time]) => time >= plot.scales.x.min && time <= plot.scales.x.max)) {
      const top = Math.max(bbox.top, Math.min(bottom - 3 * px, plot.valToPos(millis, "ms", true)));
      ctx.fillRect(plot.valToPos(time, "x", true) - 1.5 * px, top, 3 * px, bottom - top);
    }
    ctx.restore();
  }

  /** Frame times and pauses on the left scale, and the heap on the right. */
  function createTimeline(element) {
    const data = element.dataset;
    const times = seconds(data.times);
    const millions = (list) => numbers(list).map((amount) => amount / 1e6 || null);
    const pairs = (at, nanos) => { const lengths = millions(nanos); return seconds(at).map((time, i) => [time, lengths[i] ?? 0]); };
    const pauses = pairs(data.pauseTimes, data.pauseNanos);
    const ownPauses = pairs(data.ownTimes, data.ownNanos);
    const longestPause = Math.max(0, ...[...pauses, ...ownPauses].map(([, millis]) => millis));
    // The first point stands for the time before it, which may have had pauses.
    const start = Math.min(times[0], ...[...pauses, ...ownPauses].map(([time]) => time));
    const inUnit = (unit) => (amount) => (amount == null ? "none" : `${+amount.toPrecision(3)} ${unit}`);
    const lines = [
      { label: "Longest frame", values: millions(data.longest), scale: "ms", colour: "--in-use", width: 1.5, paths: uPlot.paths.stepped({ align: -1 }) },
      { label: "Mean frame", values: millions(data.mean), scale: "ms", colour: "--created", width: 1.5, dash: [5, 4] },
      { label: "Heap in use", values: millions(data.heap), scale: "MB", colour: "--idle", width: 1.25, fill: () => colour("--idle").replace(")", ", .08)") },
    ].filter(({ values }) => values.some((value) => value != null));
    const amountAxis = (scale, label) => ({ ...axis, scale, label, size: 58, values: (plot, ticks) => ticks.map(inUnit(scale)) });
    return new uPlot({
      width: element.clientWidth,
      height: HEIGHT,
      padding: [18, 0, 0, 0],
      cursor: { y: false },
      scales: {
        x: { time: false, range: (plot, from, to) => [from <= times[0] ? start : from, to] },
        ms: { range: (plot, low, high) => [0, Math.max(high ?? 0, longestPause, 0.01) * 1.06] },
        MB: { range: (plot, low, high) => [0, Math.max(high ?? 0, 1) * 1.06] },
      },
      axes: [timeAxis, { ...amountAxis("ms", "Frame or pause"), grid }, { ...amountAxis("MB", "Heap in use"), side: 1, grid: { show: false } }],
      series: [
        { label: "At", value: shown(elapsed) },
        ...lines.map(({ values, ...line }) => ({ ...line, stroke: () => colour(line.colour), points: { show: false }, value: shown(inUnit(line.scale)) })),
      ],
      hooks: { drawAxes: [(plot) => paintPauses(plot, pauses, "--sweep"), (plot) => paintPauses(plot, ownPauses, "--pause")] },
    }, [times, ...lines.map(({ values }) => values)], element);
  }

  function onKey(plot, event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (["1", "2", "3", "4"].includes(event.key) && plot.series[event.key]) return plot.setSeries(+event.key, { show: !plot.series[event.key].show });
    const times = plot.data[0];
    const last = times.length - 1;
    const now = plot.legend.idx ?? last;
    const stride = event.shiftKey ? 10 : 1;
    const wanted = { ArrowLeft: now - stride, ArrowRight: now + stride, Home: 0, End: last }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(last, wanted));
    plot.setScale("x", { min: times[0], max: times[last] });
    plot.setCursor({ left: plot.valToPos(times[index], "x"), top: 0 });
    plot.setLegend({ idx: index });
  }

  const resizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const plot = plots.get(target);
      if (target.clientWidth && target.clientWidth !== plot.width) plot.setSize({ width: target.clientWidth, height: HEIGHT });
    }
  });

  function draw(element) {
    plots.get(element)?.destroy();
    plots.set(element, element.id === "timeline" ? createTimeline(element) : createPoolChart(element));
    arrivals.unobserve(element);
    resizes.observe(element);
  }

  const arrivals = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => draw(entry.target)),
    { rootMargin: "400px" });
  const elements = [...document.querySelectorAll(".plot")];
  for (const element of elements) {
    arrivals.observe(element);
    element.addEventListener("keydown", (event) => plots.has(element) && onKey(plots.get(element), event));
  }
  document.addEventListener("themechange", () => plots.forEach((plot, element) => arrivals.observe(element)));
  addEventListener("beforeprint", () => elements.filter((element) => element.closest("details:not([open])") === null).forEach(draw));
})();
