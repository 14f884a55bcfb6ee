// Runs before the first paint, so that a chosen theme never flashes the other one.
document.documentElement.style.colorScheme = localStorage.theme ?? "";
