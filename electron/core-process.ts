/** The utility process that hosts the core. Its argument is the project's path. */
import { CoreServer } from '../core/api/server.ts';

const server = new CoreServer(process.argv[2]);

process.parentPort.on('message', async ({ data, ports: [port] }) => {
  if (data === 'close') {
    await server.close();
    process.exit();
  }
  server.connect({
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', (event) => receive(event.data)),
  });
  port.start();
});
