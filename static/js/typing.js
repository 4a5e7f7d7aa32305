// What the person has typed that the server doesn't have.

export const unsaved = new Map();

export const isControl = (node) => node.matches?.("input, select, textarea") ?? false;
export const savesItself = (node) =>
  isControl(node) && !node.form && node.closest("[data-save]") !== null;

export const valueOf = (control) =>
  control.type === "checkbox" ? String(control.checked) : control.value;

export function differsFromServer(control) {
  if (control.matches("[type=checkbox], [type=radio]")) {
    return control.checked !== control.defaultChecked;
  }
  if (control.matches("select")) {
    const served = [...control.options].find((option) => option.defaultSelected);
    return control.value !== (served ?? control.options[0])?.value;
  }
  return control.value !== control.defaultValue;
}
