// A stand-in for GitHub's API on loopback, which serves a real repository. openapi.test.mjs holds it to GitHub's description.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { pageOf, runRoutes } from './runs.mjs'

export const TOKEN = 'stand-in-token-0123456789'
export const BOT = { login: 'github-actions[bot]', type: 'Bot' }

const NOT_FOUND = { status: 404, body: { message: 'Not Found' } }
const ok = (body, status = 200) => ({ status, body })

function gitRoutes(github, repository) {
  const attempt = (read) => {
    try {
      return read()
    } catch {
      return undefined
    }
  }
  const commit = (ref) =>
    attempt(() => {
      const [sha, tree, parents, message] = repository
        .git('log', '-1', '--format=%H%x00%T%x00%P%x00%B', '--end-of-options', ref, '--')
        .split('\0')
      return {
        sha,
        tree: { sha: tree },
        message,
        parents: parents
          .split(' ')
          .filter(Boolean)
          .map((one) => ({ sha: one })),
      }
    })
  const treeItem = (line) => {
    const [, mode, type, sha, size, path] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(line)
    return { path, mode, type, sha, ...(type === 'blob' && { size: Number(size) }) }
  }
  return {
    'GET /git/commits/{commit_sha}': ([sha]) => {
      const found = commit(sha)
      return found?.sha === sha ? ok(found) : undefined
    },
    'GET /git/tags/{tag_sha}': ([sha]) =>
      attempt(() => ok({ sha, object: { sha: /^object (\w+)/.exec(repository.git('cat-file', 'tag', sha))[1] } })),
    'GET /commits/{ref}': ([ref]) => {
      const { sha, parents, ...rest } = commit(ref) ?? {}
      return sha ? ok({ sha, parents, commit: rest }) : ok({ message: `No commit found for SHA: ${ref}` }, 422)
    },
    'GET /git/trees/{tree_sha}': ([sha], { query }) =>
      attempt(() => {
        const tree = repository
          .git('ls-tree', '-l', '-z', ...(query.recursive ? ['-r', '-t'] : []), sha)
          .split('\0')
          .slice(0, -1)
          .map(treeItem)
        const truncated = Boolean(query.recursive) && tree.length > github.treeLimit
        return ok({ sha, truncated, tree: truncated ? tree.slice(0, github.treeLimit) : tree })
      }),
    'GET /git/blobs/{file_sha}': ([sha]) =>
      attempt(() => {
        const bytes = repository.bytes('cat-file', 'blob', sha)
        return ok({
          sha,
          size: bytes.length,
          encoding: 'base64',
          content: bytes.toString('base64').replace(/.{60}/g, '$&\n'),
        })
      }),
    'GET /compare/{basehead}': ([range]) =>
      attempt(() => ok({ merge_base_commit: { sha: repository.git('merge-base', ...range.split('...')) } })),
  }
}

/** The part of GraphQL that we use: who the token is, and files by id. Like GitHub, it gives text and not bytes. */
function graphql({ query }, github, repository) {
  if (query.includes('viewer')) return { viewer: { login: github.viewer.login } }
  const asked = [...query.matchAll(/(\w+): object\(oid: "(\w+)"\)/g)]
  const blobs = repository.blobs(asked.map(([, , id]) => id))
  const answers = asked.map(([, alias], index) => {
    const text = blobs[index].toString()
    return [
      alias,
      { text: text.slice(0, github.textLimit), isBinary: false, isTruncated: text.length > github.textLimit },
    ]
  })
  return { repository: Object.fromEntries(answers) }
}

/** GraphQL reports a rate limit with the status 200. */
export const graphqlLimit = (headers = {}) => ({
  ...ok({ errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] }),
  headers,
})

export const SPENT_POINTS = graphqlLimit({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3000),
})

/** Whether a request asks for the file with this id, by REST or GraphQL. */
export const asksFor = (id, { path, body }) => path.endsWith(id) || Boolean(body?.query?.includes(id))

function pullRoutes(github, repository) {
  const withComment =
    (act) =>
    ([id], request) => {
      const comment = github.comments.find((one) => one.id === Number(id))
      return comment && act(comment, request.body)
    }
  const unlessTooLong = ({ body }, act) => (body.length > 65_536 ? ok({ message: 'Body is too long' }, 422) : act())
  return {
    'GET /pulls/{pull_number}': ([number]) => (github.pull?.number === Number(number) ? ok(github.pull) : undefined),
    'GET /pulls/{pull_number}/commits': (_, { query }) => {
      const shas = repository.git('rev-list', `${github.pull.base.sha}..${github.pull.head.sha}`).split('\n')
      return ok(pageOf(shas, query).map((sha) => ({ sha })))
    },
    'GET /commits/{commit_sha}/pulls': ([sha]) => {
      const { mergeable: _, ...pull } = github.pull ?? {}
      return ok(pull.merged_at && pull.merge_commit_sha === sha ? [pull] : [])
    },
    'GET /collaborators/{username}/permission': ([name]) => ok({ permission: github.permissions[name] ?? 'read' }),
    'GET /issues/{issue_number}/events': (_, { query }) => ok(pageOf(github.labelEvents, query)),
    'GET /issues/{issue_number}/comments': (_, { path, query }) => {
      const size = Math.min(100, Number(query.per_page ?? 30))
      const page = Number(query.page ?? 1)
      const next = `<${github.url}${path}?per_page=${size}&page=${page + 1}>; rel="next"`
      return {
        ...ok(github.comments.slice((page - 1) * size, page * size)),
        headers: page * size < github.comments.length ? { link: next } : {},
      }
    },
    'POST /issues/{issue_number}/comments': (_, { body }) =>
      unlessTooLong(body, () => ok(github.addComment(body.body), 201)),
    'PATCH /issues/comments/{comment_id}': withComment((comment, body) =>
      unlessTooLong(body, () => ok(Object.assign(comment, { body: body.body }))),
    ),
    'DELETE /issues/comments/{comment_id}': withComment((comment) => {
      github.comments.splice(github.comments.indexOf(comment), 1)
      return { status: 204 }
    }),
  }
}

export const routesOf = (github, repository) => ({
  ...gitRoutes(github, repository),
  ...pullRoutes(github, repository),
  ...runRoutes(github),
})

/**
 * Tests set these on the result:
 * - `pull`: what the API says of the pull request. `showPull` sets it from an event. `runs`: see runs.mjs.
 * - `labelEvents`: the history of the pull request's labels. `storage`: see artifact-storage.mjs.
 * - `permissions`: login to permission. `viewer`: whom the token stands for. `treeLimit`, `textLimit`: where answers are cut.
 * - `intercept(request, serve)`: answers in the API's place, with a reply, 'drop', 'cut' or 'hang'. `serve()` does the usual.
 */
export async function startGitHub(repository) {
  let lastId = 100
  const github = {
    requests: [],
    comments: [],
    runs: [],
    labelEvents: [],
    permissions: {},
    viewer: BOT,
    treeLimit: 100_000,
    textLimit: 512_000,
    intercept: (_request, serve) => serve(),
    writes: () => github.requests.filter(({ method, path }) => method !== 'GET' && path !== '/graphql'),
    addComment(body, user = github.viewer) {
      github.comments.push({ id: ++lastId, body, user })
      return github.comments.at(-1)
    },
    showPull({ pull_request: pull }, merge = null) {
      github.pull = { ...structuredClone(pull), merged_at: null, mergeable: merge !== null, merge_commit_sha: merge }
    },
  }
  const routes = Object.entries(routesOf(github, repository)).map(([name, handle]) => {
    const [method, template] = name.split(' ')
    return {
      method,
      template,
      handle,
      pattern: new RegExp(`^/repos/[^/]+/[^/]+${template.replace(/\{\w+\}/g, '([^/]+)')}$`),
    }
  })

  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams } = new URL(incoming.url, github.url)
    const route = routes.find(({ method, pattern }) => method === incoming.method && pattern.test(path))
    const sent = await text(incoming)
    const request = {
      method: incoming.method,
      path,
      route: route?.template,
      version: incoming.headers['x-github-api-version'],
      query: Object.fromEntries(searchParams),
      body: sent ? JSON.parse(sent) : undefined,
    }
    github.requests.push(request)
    const serve = () => {
      if (!incoming.headers.authorization?.endsWith(` ${TOKEN}`)) return ok({ message: 'Bad credentials' }, 401)
      if (path === '/graphql') return ok({ data: graphql(request.body, github, repository) })
      if (path === '/user' && github.viewer.type === 'Bot')
        return ok({ message: 'Resource not accessible by integration' }, 403)
      if (path === '/user') return ok({ login: github.viewer.login })
      return route?.handle(route.pattern.exec(path).slice(1).map(decodeURIComponent), request) ?? NOT_FOUND
    }
    const reply = await github.intercept(request, serve)
    request.reply = structuredClone(reply)
    const headers = { 'content-type': 'application/json; charset=utf-8', ...reply.headers }
    if (reply === 'drop') response.destroy()
    else if (reply === 'cut')
      response.writeHead(200, { ...headers, 'content-length': 1000 }).write('[{"id":', () => response.destroy())
    else if (reply !== 'hang') response.writeHead(reply.status, headers).end(JSON.stringify(reply.body))
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  github.url = `http://127.0.0.1:${server.address().port}`
  github.close = () => {
    server.close()
    server.closeAllConnections()
  }
  return github
}
