package offlinejudge;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Runs a Java solution, whatever its package and classes are called: Driver (stdin |
 * function=NAME) [CASE...].
 *
 * <p>Without CASE files it runs once, on standard input. With them each case gets a fresh class
 * loader, and so fresh statics, and each answer ends with a NUL. A function's answer goes to
 * descriptor 3. Lambdas and `+` on strings are avoided, as they slow the start.
 */
final class Driver {
    private static final File CLASSES = new File("classes");

    private Driver() {}

    public static void main(String[] words) throws Exception {
        String function = words[0].equals("stdin") ? null : words[0].split("=")[1];
        OutputStream answers =
                function == null
                        ? new FileOutputStream(FileDescriptor.out)
                        : new FileOutputStream("/dev/fd/3");
        List<String> classes = new ArrayList<>();
        listClasses(CLASSES, "", classes);
        classes.sort(new ByLikelihood());
        if (words.length == 1) {
            run(Driver.class.getClassLoader(), classes, function, answers);
        }
        for (String path : Arrays.copyOfRange(words, 1, words.length)) {
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            byte[] input = Files.readAllBytes(new File(path).toPath());
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            System.setOut(new PrintStream(function == null ? answer : new ByteArrayOutputStream()));
            URL[] where = {CLASSES.toURI().toURL()};
            ClassLoader platform = ClassLoader.getPlatformClassLoader();
            try (URLClassLoader fresh = new URLClassLoader(where, platform)) {
                run(fresh, classes, function, answer);
                awaitOtherThreads();
            }
            answer.write(0);
            answer.writeTo(answers);
        }
    }

    private static void run(
            ClassLoader loader, List<String> classes, String function, OutputStream answers)
            throws IOException, ReflectiveOperationException {
        try {
            if (function == null) {
                find(loader, classes, "main", 1).invoke(null, (Object) new String[0]);
                return;
            }
            String text = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).trim();
            Method method = find(loader, classes, function, countItems(text));
            StringTokenizer tokens = new StringTokenizer(text.substring(1), "[],", true);
            Object[] arguments = new Object[method.getParameterCount()];
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = parse(method.getParameterTypes()[index], next(tokens), tokens);
            }
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            Object receiver = isStatic ? null : create(method.getDeclaringClass());
            Object answer = method.invoke(receiver, arguments);
            answers.write(String.valueOf(answer).concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (InvocationTargetException wrapper) {
            // The judge shows the end of standard error, and the message must be in it.
            Throwable error = wrapper.getCause();
            StackTraceElement[] frames = error.getStackTrace();
            error.setStackTrace(Arrays.copyOf(frames, Math.min(frames.length, 4)));
            error.printStackTrace();
            System.exit(1);
        }
    }

    private static void listClasses(File folder, String prefix, List<String> classes) {
        for (File file : folder.listFiles()) {
            String name = file.getName();
            if (file.isDirectory() && !name.equals("offlinejudge")) {
                listClasses(file, prefix.concat(name).concat("."), classes);
            } else if (name.endsWith(".class")) {
                classes.add(prefix.concat(name.substring(0, name.length() - ".class".length())));
            }
        }
    }

    /** The usual names come first, then other top-level classes, then nested ones. */
    private static final class ByLikelihood implements Comparator<String> {
        private static int rank(String name) {
            String simple = name.substring(name.lastIndexOf('.') + 1);
            boolean usual = simple.equals("Main") || simple.equals("Solution");
            return usual ? 0 : !simple.contains("$") ? 1 : simple.endsWith("$Solution") ? 2 : 3;
        }

        @Override
        public int compare(String a, String b) {
            return rank(a) == rank(b) ? a.compareTo(b) : rank(a) - rank(b);
        }
    }

    private static Method find(ClassLoader loader, List<String> classes, String name, int arity)
            throws ClassNotFoundException {
        for (String owner : classes) {
            for (Method method : Class.forName(owner, false, loader).getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == arity) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        System.err.println("no class in the file has a fitting method `".concat(name).concat("`"));
        System.exit(1);
        return null;
    }

    private static int countItems(String list) {
        int depth = 0;
        int items = 1;
        for (char symbol : list.toCharArray()) {
            depth += symbol == '[' ? 1 : symbol == ']' ? -1 : 0;
            items += symbol == ',' && depth == 1 ? 1 : 0;
        }
        return items;
    }

    /** An inner class's constructor takes an instance of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor =
                inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    private static Object parse(Class<?> type, String first, StringTokenizer tokens) {
        if (!type.isArray()) {
            return Integer.valueOf(first);
        }
        List<Object> items = new ArrayList<>();
        for (String token = next(tokens); !token.equals("]"); token = next(tokens)) {
            items.add(parse(type.getComponentType(), token, tokens));
        }
        Object array = Array.newInstance(type.getComponentType(), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    private static String next(StringTokenizer tokens) {
        String token = tokens.nextToken();
        return token.equals(",") ? tokens.nextToken() : token;
    }

    /** Some solutions do their work on a thread of their own, to get a larger stack. */
    private static void awaitOtherThreads() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
            }
        }
    }
}
