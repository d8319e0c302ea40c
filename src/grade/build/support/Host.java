package $;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;

/**
 * Runs a Java solution with a new class loader for each run; process/host.rs has the protocol.
 * The arguments are the folder of classes, the main class, and the solution's own.
 */
public final class Host {
    /** Each of these threads stays for good, so a host does not take too many. */
    private static final int MOST_EXITS = 300;
    private static BlockingQueue<Integer> ending;
    private static int exits;

    private Host() {}

    /** Stands in for System.exit: it never returns, and no finally block runs. */
    public static void exit(int status) {
        if (ending == null || ++exits > MOST_EXITS) System.exit(status);
        ending.add(status & 255);
        new Semaphore(0).acquireUninterruptibly();
    }

    public static void main(String[] arguments) throws Exception {
        InputStream orders = System.in;
        OutputStream output = new FileOutputStream(FileDescriptor.out) {
            @Override public void close() {}
        };
        URL[] classes = {new File(arguments[0]).toURI().toURL()};
        ClassLoader onlyHost = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals(Host.class.getName())) return Host.class;
                throw new ClassNotFoundException(name);
            }
        };
        ending = new LinkedBlockingQueue<>();
        for (int length; (length = orders.read()) >= 0; ) {
            System.setIn(new ByteArrayInputStream(orders.readNBytes(length)));
            System.setOut(new PrintStream(output, true));
            System.setErr(new PrintStream(output, true));
            ClassLoader loader = new URLClassLoader(classes, onlyHost);
            ThreadGroup threads = new ThreadGroup("main");
            Thread thread = new Thread(threads, () -> run(loader, arguments), "main");
            thread.setContextClassLoader(loader);
            thread.start();
            int status = ending.take();
            if (threads.activeCount() > (thread.isAlive() ? 1 : 0)) System.exit(1);
            output.write(("\0scacco " + status + "\n").getBytes());
        }
    }

    private static void run(ClassLoader loader, String[] arguments) {
        try {
            Class<?> type = loader.loadClass(arguments[1]);
            Method main = type.getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            Constructor<?> maker = Modifier.isStatic(main.getModifiers()) ? null : type.getDeclaredConstructor();
            if (maker != null) maker.setAccessible(true);
            Object own = Arrays.copyOfRange(arguments, 2, arguments.length);
            main.invoke(maker == null ? null : maker.newInstance(), own);
            ending.add(0);
        } catch (InvocationTargetException thrown) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown.getCause());
            ending.add(1);
        } catch (ReflectiveOperationException | LinkageError doubt) {
            System.exit(1);
        }
    }
}
