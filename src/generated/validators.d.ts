// Generated from schemas/ by `npm run bundle`.
import type { ValidateFunction } from 'ajv'
export const masterSchema: ValidateFunction
export const changelogSchema: ValidateFunction
export const runnersSchema: ValidateFunction
export const prioritySchema: ValidateFunction
export const settingsSchema: ValidateFunction
