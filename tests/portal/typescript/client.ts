// A client on the types that openapi-typescript makes of /api/schema/. It prints the criteria after each turn.
import type { components } from "./plano.js";

type Schemas = components["schemas"];
type Result = Schemas["InterpretationResult"];
type Selection = Schemas["ControlSelection"];
type Turn = { text: string; answer?: Selection; intent?: Result["intent"] };

async function post<Answer>(url: string, key: string, body: unknown): Promise<Answer> {
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(((await response.json()) as Schemas["Errors"]).errors[0].code);
  return response.json();
}

export async function converse(base: string, key: string, turns: Turn[]): Promise<void> {
  let criteria: Schemas["Criteria"] | undefined;
  for (const { text, answer, intent } of turns) {
    const activeSearch = criteria && { kind: "temporary" as const, criteria };
    const input: Schemas["InterpretationInput"] = { text, locale: "es-MX", context: { surface: "wall", activeSearch } };
    let result = await post<Result>(`${base}/api/v1/interpret/`, key, input);
    const status = result.status;
    if (status === "ambiguous_intent") result = await post(`${base}/api/v1/interpret/?intent=${intent}`, key, input);
    if (status === "needs_clarification") {
      result = await post(`${base}/api/v1/interpret/`, key, { ...input, controlSelections: [answer] });
    }
    if (result.intent === "discover.search") {
      criteria = Object.fromEntries(Object.entries(result.params).map(([name, entry]) => [name, entry.value]));
    } else if (result.intent === "discover.refine") {
      criteria = (await post<Schemas["ResolvedCriteria"]>(`${base}/api/v1/resolve/`, key, { result })).criteria;
    }
    console.log(JSON.stringify({ status, criteria }));
  }
}

export function newBudget(change: Schemas["Change"]): number | undefined {
  return change.op === "set" && change.param === "budgetMax" ? change.value : undefined;
}

export const refused: Selection[] = [
  // @ts-expect-error: every key is required
  {},
  // @ts-expect-error: the value follows the param
  { selectionId: "s", control: "number", param: "bedrooms", value: "dos" },
  // @ts-expect-error: and so does the control
  { selectionId: "s", control: "text", param: "listingId", value: "l1" },
];
// @ts-expect-error: a saved search has an id
export const saved: Schemas["ActiveSearch"] = { kind: "saved" };
