// Finds out whose token we have, which is how we tell our own comments from copies of them.

import type { Api, ApiRefusal, Purpose } from './api.js'

const FIND_IDENTITY: Purpose = { to: 'find out who posts comments', needs: 'pull-requests: write' }

/**
 * The login of the token's owner. Only GraphQL names an app, and a workflow's token is an app's.
 * So while GraphQL is out of reach, undefined means that the token belongs to some app.
 */
export async function fetchOwnLogin(api: Api): Promise<string | undefined> {
  try {
    const { viewer } = await api.query<{ viewer: { login: string } }>(FIND_IDENTITY, 'query { viewer { login } }')
    return viewer.login
  } catch {
    return fetchUserLogin(api)
  }
}

async function fetchUserLogin(api: Api): Promise<string | undefined> {
  try {
    return (await api.call(FIND_IDENTITY, ({ users }) => users.getAuthenticated())).login
  } catch (thrown) {
    const { status, isRateLimited } = thrown as ApiRefusal
    const isAppToken = status === 403 && !isRateLimited
    if (isAppToken) return undefined
    throw thrown
  }
}
