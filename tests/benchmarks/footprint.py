from pathlib import Path


def footprint(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        return "not measured on this system"
    facts = dict(line.split(":", 1) for line in status.read_text().splitlines())
    return f"{int(facts['VmRSS'].split()[0]) // 1024} MB, {facts['Threads'].strip()} threads"
