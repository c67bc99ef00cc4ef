package offlinejudge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.Timer;
import java.util.TimerTask;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Runs a Java or Kotlin file, whatever its package and classes are called: Driver (stdin |
 * function=NAME) [--loop FOLDER | ARGUMENT...].
 *
 * <p>A function's arguments come on standard input, and its answer goes to descriptor 3, both as
 * JSON. In a loop each case gets a fresh class loader, and so fresh statics. Lambdas and `+` on
 * strings are avoided, as they slow the start.
 */
final class Driver {
    private static final List<String> CLASSES = new ArrayList<>();
    /** Null for a whole program. */
    private static String function;

    private Driver() {}

    public static void main(String[] words) throws Exception {
        function = words[0].equals("stdin") ? null : words[0].split("=")[1];
        listClasses(new File("classes"), "");
        listKotlinClasses(new File("classes.jar"));
        CLASSES.sort(new ByLikelihood());
        if (words.length > 1 && words[1].equals("--loop")) {
            loop(words[2]);
            return;
        }
        Thread.setDefaultUncaughtExceptionHandler(new Traces());
        if (System.getenv("JUDGE_SAMPLE") != null) {
            new Timer(true).schedule(new Traces(), 20, 20);
        }
        OutputStream answer = function == null ? null : new FileOutputStream("/dev/fd/3");
        if (!run(Driver.class.getClassLoader(), Arrays.copyOfRange(words, 1, words.length), answer)) {
            System.exit(1);
        }
    }

    private static void loop(String folder) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        CaseInput input = new CaseInput();
        replies.println("ready");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            boolean succeeded;
            try (InputStream in = new FileInputStream(new File(folder, "in"));
                    OutputStream out = new FileOutputStream(new File(folder, "out"))) {
                // Like the real one, it keeps what is never flushed.
                OutputStream printed = function == null ? out : OutputStream.nullOutputStream();
                System.setOut(new PrintStream(new BufferedOutputStream(printed), true, "UTF-8"));
                System.setIn(input.from(new BufferedInputStream(in)));
                succeeded = run(new FreshLoader(), line.isEmpty() ? new String[0] : line.split("\t"), out);
                awaitOtherThreads();
                input.drain();
            }
            replies.println(succeeded ? "done 0" : "done 1");
        }
    }

    /** One stream for all cases, as Java 25's `IO.readln` keeps the first that it sees. */
    private static final class CaseInput extends FilterInputStream {
        private final Method readln = lineReader();

        CaseInput() {
            super(null);
        }

        InputStream from(InputStream source) {
            in = source;
            return this;
        }

        /** Throws away what `readln` has read ahead. */
        void drain() throws ReflectiveOperationException {
            in = InputStream.nullInputStream();
            while (readln != null && readln.invoke(null) != null) {}
        }

        private static Method lineReader() {
            try {
                return Class.forName("java.lang.IO").getMethod("readln");
            } catch (ReflectiveOperationException older) {
                return null;
            }
        }
    }

    /** Returns whether it ended without an exception. */
    private static boolean run(ClassLoader loader, String[] arguments, OutputStream answer)
            throws IOException, ReflectiveOperationException {
        try {
            if (function != null) {
                answer.write(callFunction(loader).concat("\n").getBytes(StandardCharsets.UTF_8));
            } else {
                Method main = find(loader, "main", 1, 0);
                invoke(main, Arrays.copyOf(new Object[] {arguments}, main.getParameterCount()));
            }
            return true;
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            new Traces().uncaughtException(Thread.currentThread(), wrapper.getCause());
            return false;
        }
    }

    /** Prints the solution's own frames: those of an exception, or where it is just now. */
    private static final class Traces extends TimerTask implements Thread.UncaughtExceptionHandler {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // The judge shows the end of standard error, and the message must be in it.
            Throwable link = error;
            for (int depth = 0; link != null && depth < 9; depth++, link = link.getCause()) {
                link.setStackTrace(own(link.getStackTrace(), 4));
            }
            System.err.printf("Exception in thread \"%s\" ", thread.getName());
            error.printStackTrace();
        }

        @Override
        public void run() {
            Thread.getAllStackTraces().forEach((thread, frames) -> {
                for (StackTraceElement frame : own(frames, thread.getState() == Thread.State.WAITING ? 0 : 1)) {
                    System.err.printf("still at %s:%d%n", frame.getFileName(), frame.getLineNumber());
                }
            });
        }

        private static StackTraceElement[] own(StackTraceElement[] frames, int most) {
            return Arrays.stream(frames)
                    .filter(frame -> frame.getLineNumber() > 0 && String.valueOf(frame.getFileName()).startsWith("solution."))
                    .limit(most)
                    .toArray(StackTraceElement[]::new);
        }
    }

    private static String callFunction(ClassLoader loader)
            throws IOException, ReflectiveOperationException {
        String text = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        Object[] arguments = ((List<?>) new Json(text).read()).toArray();
        Method method = find(loader, function, arguments.length);
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = Json.convert(arguments[index], method.getGenericParameterTypes()[index]);
        }
        return Json.write(invoke(method, arguments));
    }

    private static Object invoke(Method method, Object[] arguments) throws ReflectiveOperationException {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        method.setAccessible(true);
        return method.invoke(isStatic ? null : create(method.getDeclaringClass()), arguments);
    }

    private static void listClasses(File folder, String prefix) {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                listClasses(file, prefix.concat(file.getName()).concat("/"));
            } else {
                noteClass(prefix.concat(file.getName()));
            }
        }
    }

    private static void listKotlinClasses(File jar) throws IOException {
        if (jar.exists()) {
            try (ZipFile archive = new ZipFile(jar)) {
                for (ZipEntry entry : Collections.list(archive.entries())) {
                    noteClass(entry.getName());
                }
            }
        }
    }

    private static void noteClass(String path) {
        for (String library : List.of("offlinejudge/", "kotlin/", "org/jetbrains/", "org/intellij/", "META-INF/")) {
            if (path.startsWith(library) || !path.endsWith(".class")) {
                return;
            }
        }
        CLASSES.add(path.substring(0, path.length() - ".class".length()).replace('/', '.'));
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

    /** Defines the solution's classes anew, and shares the libraries. */
    private static final class FreshLoader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!CLASSES.contains(name) || findLoadedClass(name) != null) {
                return super.loadClass(name, resolve);
            }
            try (InputStream file = getResourceAsStream(name.replace('.', '/').concat(".class"))) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    /** The likeliest method of that name with one of these numbers of parameters. */
    private static Method find(ClassLoader loader, String name, int... lengths) throws ClassNotFoundException {
        for (int length : lengths) {
            for (String owner : CLASSES) {
                for (Method method : Class.forName(owner, false, loader).getDeclaredMethods()) {
                    if (method.getName().equals(name) && method.getParameterCount() == length) {
                        return method;
                    }
                }
            }
        }
        throw Json.misfit("no class in the file has a fitting method `".concat(name).concat("`"));
    }

    /** An inner class's constructor takes an instance of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(create(outer)) : constructor.newInstance();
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

/** JSON as the judge writes it: without spaces, and with only the escapes that it must have. */
final class Json {
    private final String text;
    private int place;

    Json(String text) {
        this.text = text;
    }

    /** A list, or the text of anything else. */
    Object read() {
        int start = place++;
        if (text.charAt(start) == '"') {
            return readString();
        }
        if (text.charAt(start) != '[') {
            while (text.charAt(place) != ',' && text.charAt(place) != ']') {
                place++;
            }
            return text.substring(start, place);
        }
        List<Object> items = new ArrayList<>();
        while (text.charAt(place) != ']') {
            place += text.charAt(place) == ',' ? 1 : 0;
            items.add(read());
        }
        place++;
        return items;
    }

    private String readString() {
        StringBuilder string = new StringBuilder();
        for (char next = text.charAt(place++); next != '"'; next = text.charAt(place++)) {
            if (next == '\\') {
                next = text.charAt(place++);
                if (next == 'u') {
                    next = (char) Integer.parseInt(text.substring(place, place += 4), 16);
                } else if ("bfnrt".indexOf(next) >= 0) {
                    next = "\b\f\n\r\t".charAt("bfnrt".indexOf(next));
                }
            }
            string.append(next);
        }
        return string.toString();
    }

    /** What `read` gave, as the type that a parameter has. */
    static Object convert(Object value, Type type) {
        if (type instanceof WildcardType) {
            return convert(value, ((WildcardType) type).getUpperBounds()[0]);
        }
        if (value instanceof List) {
            return convertList((List<?>) value, type);
        }
        String word = (String) value;
        switch (type.getTypeName()) {
            case "int": case "java.lang.Integer": return Integer.valueOf(word);
            case "long": case "java.lang.Long": return Long.valueOf(word);
            case "double": case "java.lang.Double": return Double.valueOf(word);
            case "float": case "java.lang.Float": return Float.valueOf(word);
            case "boolean": case "java.lang.Boolean": return Boolean.valueOf(word);
            case "char": case "java.lang.Character": return word.charAt(0);
            case "java.lang.String": return word;
            default: throw misfit("the function must take the site's parameters");
        }
    }

    private static Object convertList(List<?> items, Type type) {
        if (type instanceof ParameterizedType) {
            List<Object> list = new ArrayList<>();
            for (Object item : items) {
                list.add(convert(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            }
            return list;
        }
        Class<?> component = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
        if (component == null) {
            throw misfit("the function must take the site's parameters");
        }
        Object array = Array.newInstance(component, items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, convert(items.get(index), component));
        }
        return array;
    }

    static String write(Object value) {
        StringJoiner list = new StringJoiner(", ", "[", "]");
        if (value instanceof CharSequence || value instanceof Character) {
            return quoted(value.toString());
        } else if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) {
                list.add(write(item));
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                list.add(write(Array.get(value, index)));
            }
        } else {
            return String.valueOf(value);
        }
        return list.toString();
    }

    private static String quoted(String string) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char next : string.toCharArray()) {
            if (next < ' ') {
                quoted.append(String.format("\\u%04x", (int) next));
            } else {
                quoted.append(next == '"' || next == '\\' ? "\\" : "").append(next);
            }
        }
        return quoted.append('"').toString();
    }

    /** Ends the process. It has a return type so that it can be thrown. */
    static Error misfit(String message) {
        System.err.println(message);
        System.exit(1);
        return new AssertionError();
    }
}
