export const OFFLINE = "No hay conexión con el servidor. Vuelve a intentarlo.";

// Sends a recording as it is and anything else as JSON. A failure is an Error whose message is fit to show.
export async function send(method, url, body) {
  const isRecording = body instanceof Blob;
  const headers = { "Content-Type": isRecording ? body.type : "application/json" };
  let response, answer;
  try {
    response = await fetch(url, { method, headers, body: isRecording ? body : JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error(OFFLINE);
  }
  if (!response.ok) throw new Error(answer.errors.map(({ message }) => message).join(" "));
  return answer;
}

export const transcriber = (url) => async (recording) => (await send("POST", url, recording)).texto;
