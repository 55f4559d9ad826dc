"""The page that installs the app."""


def first_page() -> str:
    return """<!doctype html><body><script type="module">
await navigator.serviceWorker.register("worker.js", { type: "module" });
await navigator.serviceWorker.ready;
document.body.textContent = "Ready to use offline";
</script>"""
