/* Teaching by clicking. A click picks the nearest candidate, and both are recorded. */
"use strict";

function teachingScreen(design, trial, isCheck) {
  return screenPlugin("teaching", (display, finish, elapsed) => {
    const { candidates } = trial;
    const wanted = isCheck ? 1 : design.n_points;
    const plot = new Plot(trial.limits, 900, 450);
    plot.node.classList.add("canvas");
    plot.line(trial.target, "given");
    trial.known.x.forEach((x, i) => plot.dot(x, trial.known.y[i], "known", 7));
    const ringed = Math.floor(Math.random() * candidates.x.length);
    if (isCheck) plot.dot(candidates.x[ringed], candidates.y[ringed], "guide", 20);

    const picks = [];
    const nearest = (x) => {
      const distances = candidates.x.map((value) => Math.abs(value - x));
      return distances.indexOf(Math.min(...distances));
    };
    const status = element("p", { class: "hint", role: "status" });
    const refresh = () => {
      next.disabled = picks.length < wanted;
      undo.disabled = picks.length === 0;
      status.textContent = `${picks.length} of ${wanted} placed`;
    };
    plot.node.addEventListener("click", (event) => {
      const click = plot.locate(event);
      const index = nearest(click.x);
      const taken = !trial.repeats && picks.some((pick) => pick.index === index);
      if (taken || picks.length === wanted) return;
      const [x, y] = [candidates.x[index], candidates.y[index]];
      picks.push({ index, x, y, click, time: elapsed(), node: plot.dot(x, y, "answer", 7) });
      refresh();
    });

    const takeBack = () => {
      picks.pop().node.remove();
      refresh();
    };
    const submit = () =>
      finish({
        x: picks.map((pick) => pick.x),
        y: picks.map((pick) => pick.y),
        time: picks.map((pick) => pick.time),
        click_x: picks.map((pick) => pick.click.x),
        click_y: picks.map((pick) => pick.click.y),
        ...(isCheck && { passed: Math.abs(plot.left(picks[0].x) - plot.left(candidates.x[ringed])) <= 30 }),
      });
    const undo = button("Undo", takeBack, "secondary");
    const next = button("Continue", submit);
    refresh();

    const text = isCheck ? "This is an attention check. Click inside the dashed ring." : design.question;
    display.append(question(text, isCheck), plot.node, actions(undo, next), status);
  });
}
