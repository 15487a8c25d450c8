// Many small choices from one short list of numbers, which shrinks towards the plainest choice of each.
import fc from 'fast-check'

export const rolls = fc.array(fc.nat(9999), { minLength: 1, maxLength: 61, size: 'max' })

export function dice(numbers) {
  let used = 0
  const below = (limit) => numbers[used++ % numbers.length] % limit
  return {
    below,
    oneIn: (odds) => below(odds) === odds - 1,
    pick: (items) => items[below(items.length)],
    shuffle(items) {
      const left = [...items]
      return items.map(() => left.splice(below(left.length), 1)[0])
    },
  }
}
