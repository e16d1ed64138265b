// Unpacks the styles, the scripts and the module that `../src/publication/player.rs` writes, and runs them.
// It is no module itself, since it has to give the modules their names first.

void (async () => {
  /** @param {string} id That of an element with a gzip stream in base 91. */
  function unpacked(id) {
    const element = document.getElementById(id);
    const digits = new TextEncoder().encode(element?.textContent.replaceAll("~", "<"));
    const bytes = new Uint8Array(Number(element?.dataset.size));
    for (let at = 0, next = 0, bits = 0, count = 0; at < bytes.length; bits >>= 8, count -= 8) {
      if (count < 8) {
        bits |= ((digits[next++] ?? 0) - 35 + 91 * ((digits[next++] ?? 0) - 35)) << count;
        count += 13;
      }
      bytes[at++] = bits;
    }
    return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
  }

  try {
    /** @type {{ styles: string, scripts: Record<string, string> }} */
    const { styles, scripts: imports } = await unpacked("page").json();
    for (const [name, source] of Object.entries(imports)) imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    const map = JSON.stringify({ imports });
    // The page takes no other string as a script.
    const policy = Reflect.get(window, "trustedTypes")?.createPolicy("imports", { createScript: () => map });
    document.head.append(Object.assign(document.createElement("script"), { type: "importmap", text: policy?.createScript("") ?? map }));
    const load = (/** @type {string} */ name) => import(`koine/${name}`);
    const [player, module] = await Promise.all([load("player.js"), unpacked("module").arrayBuffer()]);
    player.initSync({ module });
    document.getElementById("styles")?.replaceChildren(styles);
    await load("main.js");
  } catch (error) {
    const { "page-cannot-run": text } = JSON.parse(document.documentElement.dataset.texts ?? "");
    document.body.replaceChildren(text.replace("{cause}", String(error)));
  }
})();
