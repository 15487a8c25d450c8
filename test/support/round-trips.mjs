// Groups the requests to the stand-in API into round trips: those that the action sends before it must wait.

/** How long the action must have sent nothing for us to conclude that it is waiting for answers. */
const QUIET_MS = 400

/** Holds every answer until the action sends no more requests. Returns the trips, each with its requests. */
export function answerInTrips(github) {
  const trips = []
  let waiting = []
  let timer
  function answerAll() {
    trips.push(waiting.map(({ request }) => request))
    for (const { answer } of waiting) answer()
    waiting = []
  }
  github.intercept = (request, usual) =>
    new Promise((resolve) => {
      waiting.push({ request, answer: () => resolve(usual()) })
      clearTimeout(timer)
      timer = setTimeout(answerAll, QUIET_MS)
    })
  return trips
}
