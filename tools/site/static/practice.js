// Fill each place that practice.py left. The cards and the drills are the notebook's own widgets,
// from `kit`, and this file stands in for their kernel.
document.addEventListener("DOMContentLoaded", () => {
  const places = document.querySelectorAll(".practice");
  if (!places.length) return;
  const { element, ask, render, rules } = kit;
  const judge = makeJudge(rules);

  function note([status, message]) {
    const words = status === "Not attempted" ? tr("Type your answer.") : message;
    const html = element("p", {}, words).innerHTML.replace(/`([^`]*)`/g, "<code>$1</code>");
    return rules.notes[status].replace("{message}", () => html);
  }

  function questions(cards) {
    return cards.map((card) => ask(card, null, () => {}));
  }

  function exercise(marking) {
    const isList = Array.isArray(marking.right);
    const field = (name) => element("label", {}, `${name} `, element("input", { maxLength: 200 }));
    const fields = (isList ? marking.parts : [tr("Your answer")]).map(field);
    const check = element("button", { className: "knnlearn-compare" }, tr("Check"));
    const form = element("form", { autocomplete: "off", spellcheck: false }, ...fields, check);
    const verdict = element("div", { ariaLive: "polite" });
    form.onsubmit = (event) => {
      event.preventDefault();
      const typed = fields.map((label) => label.control.value);
      verdict.innerHTML = note(judge(marking, isList ? typed : typed[0]));
    };
    return [element("div", { className: "knnlearn-sitting", id: marking.name }, form, verdict)];
  }

  // What the widget of a drill expects of its model. No variant returns until all have been seen.
  function sitting(heading, variants) {
    const [state, listeners] = [{}, {}];
    let number = Math.floor(Math.random() * variants.length);
    const problem = () => variants[number % variants.length];
    function set(name, value) {
      state[name] = value;
      listeners[`change:${name}`]?.();
    }
    function advance() {
      number++;
      const { statement, seed } = problem();
      set("page", { number, heading, statement, seed, onward: tr("Another") });
      set("reply", {});
    }
    function send(message) {
      const { working } = problem();
      if (message.ping) listeners["msg:custom"]({ pong: true });
      else if (message.next) advance();
      else if (message.working) set("reply", { ...state.reply, working });
      else {
        const verdict = judge(problem(), message.typed);
        const solved = verdict[0] === "Correct" && { working };
        set("reply", { ...state.reply, verdict: note(verdict), ...solved });
      }
    }
    advance();
    return { get: (name) => state[name], on: (name, call) => (listeners[name] = call), send };
  }

  function drills(offered) {
    const option = ({ name, title }) => new Option(`${name.slice(0, 2)} · ${title}`, name);
    const menu = element("select", { onchange: load }, ...offered.map(option));
    const stage = element("div");
    function load() {
      watch.disconnect();
      const { name, title } = offered[menu.selectedIndex];
      const script = element("script", { src: `../_practice/${name}.js` });
      script.onload = script.onerror = () => {
        script.remove();
        if (menu.value !== name) return;
        const el = element("div");
        if (kit.drills[name]) render({ model: sitting(title, kit.drills[name]), el });
        else {
          const again = element("button", { onclick: load }, tr("Try again"));
          el.append(element("p", { role: "alert" }, tr("This drill did not load."), " ", again));
        }
        stage.replaceChildren(el);
      };
      stage.replaceChildren(tr("Loading…"));
      document.head.append(script);
    }
    const watch = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && load(), {
      rootMargin: "1000px",
    });
    watch.observe(menu);
    return [element("label", { className: "practice-menu" }, tr("Drill"), menu), stage];
  }

  for (const place of places) {
    const data = JSON.parse(place.querySelector("script").textContent);
    place.replaceChildren(...{ questions, exercise, drills }[place.dataset.kind](data));
  }
});
