// The twin of kit/_answers.py and kit/_judge.py, for typed text alone. Its word lists, its form of
// a number and its messages come from them, as `rules`. A test holds the two to the same verdicts.
function makeJudge(rules) {
  class Unclear extends Error {}
  const NUMBER = new RegExp(`^(?:${rules.number})$`, "u");
  const fill = (template, parts) => template.replace(/{(\w+)}/g, (_, name) => parts[name]);
  const say = (name, parts) => fill(rules.wording[name], parts);

  function narrow(text) {
    const plain = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
    return plain.replaceAll("−", "-").replaceAll("。", ".").trim().replace(/\s+/g, " ");
  }

  // Python reads the digits of every script. Unicode keeps each set in order, from 0 to 9.
  function digit(sign) {
    let before = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(sign.codePointAt(0) - before - 1))) before++;
    return before % 10;
  }

  function number(typed, like) {
    let text = narrow(typed).toLowerCase().replace(/\.+$/, "").replace(/\p{Nd}/gu, digit);
    if (Math.abs(like) >= 1000) text = text.replace(new RegExp(rules.thousands, "g"), "");
    const [found, top, bottom, percent] = NUMBER.exec(text) ?? [];
    const value = (part = "1") => Number(part.replaceAll("_", ""));
    const divisor = value(bottom) * (percent ? 100 : 1);
    // Python divides exact fractions, so the error of a division is rounded away here.
    const got = divisor === 1 ? value(top) : Number((value(top) / divisor).toPrecision(15));
    if (found && Number.isFinite(got)) return got;
    throw new Unclear(typed.includes(",") ? say("commas") : say("notNumber", { got: shown(typed) }));
  }

  function key(text, ignored) {
    const words = narrow(text).toUpperCase().toLowerCase().match(/[\p{L}\p{N}]+|[<>=+∞]/gu) ?? [];
    const kept = words.filter((one) => !ignored.includes(one));
    return kept.map((one) => (one.length > 3 ? one.replace(/s$/, "") : one)).join("");
  }

  // Each choice is a list: its name, then its synonyms.
  function word(typed, like, choices) {
    for (const ignored of [[], rules.fillers, [...rules.fillers, ...rules.articles]]) {
      const wanted = key(typed, ignored);
      const fits = (names) => names.some((name) => key(name, ignored) === wanted);
      const meant = (choices.length ? choices : [[like]]).filter(fits);
      if (wanted && meant.length === 1) return meant[0][0];
    }
    if (!choices.length) return typed;
    const listed = choices.map(([name]) => name).join(say("betweenChoices"));
    throw new Unclear(say("notChoice", { got: shown(typed), choices: listed }));
  }

  function read(typed, like, choices) {
    if (Array.isArray(like)) return like.map((part, i) => read(typed[i], part, choices));
    return typeof like === "string" ? word(typed, like, choices) : number(typed, like);
  }

  function same(got, wanted, tolerance) {
    if (Array.isArray(wanted)) return wanted.every((part, i) => same(got[i], part, tolerance));
    if (typeof wanted !== "number") return wanted === null || got === wanted;
    const decimals = [3, 4, 5, 6].find((d) => Number(got.toFixed(d)) === got) ?? 7;
    const slack = Math.max(tolerance, 0.5 * 10 ** -decimals) + 1e-12;
    const relative = wanted % 1 === 0 ? 0 : 1e-6 * Math.max(Math.abs(got), Math.abs(wanted));
    return Math.abs(got - wanted) <= Math.max(slack, relative);
  }

  // As Python writes it: a number to seven digits, and text in quotes.
  function shown(value) {
    if (typeof value === "number") {
      const [digits, power] = value.toExponential(6).split("e").map(Number);
      if (power >= -4 && power < 7) return String(Number(value.toPrecision(7)));
      return `${digits}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
    }
    const quote = value.includes("'") && !value.includes('"') ? '"' : "'";
    const inside = value.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
    return (quote + inside + quote).slice(0, 200).replaceAll("`", "'");
  }

  function agrees({ right, choices }, typed, wrong, tolerance) {
    const form = Array.isArray(wrong) ? wrong.map((part, i) => part ?? right[i]) : wrong;
    try {
      return same(read(typed, form, choices), wrong, tolerance);
    } catch (error) {
      if (error instanceof Unclear) return false;
      throw error;
    }
  }

  function partsThatHold({ right, parts, tolerance }, got) {
    const holds = right.map((part, i) => same(got[i], part, tolerance));
    const listed = (is) => parts.filter((_, i) => holds[i] === is).join(say("betweenParts"));
    const [good, bad] = [true, false].map(listed);
    return say(good ? "someParts" : "noParts", { good, bad });
  }

  function inPerCent(got, right, tolerance) {
    if (Array.isArray(right)) return right.every((part, i) => inPerCent(got[i], part, tolerance));
    const share = typeof right === "number" && right > 0 && right < 1;
    return share && got > 1 && same(got / 100, right, tolerance);
  }

  function verdict(exercise, typed) {
    const { right, tolerance } = exercise;
    const got = read(typed, right, exercise.choices);
    const slipped = exercise.mistakes.some(([, wrong]) => agrees(exercise, typed, wrong, 0));
    if (same(got, right, slipped ? 0 : tolerance)) return ["Correct", "", null];
    const parts = Array.isArray(right) ? partsThatHold(exercise, got) : "";
    for (const [id, wrong, message] of exercise.mistakes) {
      if (!agrees(exercise, typed, wrong, tolerance)) continue;
      return ["Not yet", (parts && parts + say("betweenSentences")) + message, id];
    }
    if (inPerCent(got, right, tolerance)) throw new Unclear(say("percentage"));
    return ["Not yet", parts || say("wrong", { got: shown(got) }), null];
  }

  // `typed` is one text, or one for each part of a list. Gives [status, message, mistake's id].
  return function judge(exercise, typed) {
    if ([typed].flat().some((text) => !text.trim())) return ["Not attempted", "", null];
    try {
      return verdict(exercise, typed);
    } catch (error) {
      if (error instanceof Unclear) return ["Not understood", error.message, null];
      throw error;
    }
  };
}
