export * from 'yaml'
