import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A right solution. Tests put their own code in place of the comments in main. */
public final class Right {
    static int runs;

    private Right() {}

    static boolean threatens(String text, int from, int to) {
        int down = to / 8 - from / 8, right = to % 8 - from % 8;
        char piece = text.charAt(from), role = Character.toLowerCase(piece);
        if (role == 'k') return Math.abs(down) < 2 && Math.abs(right) < 2;
        if (role == 'n') return Math.abs(down * right) == 2;
        if (role == 'p') return Math.abs(right) == 1 && down == (piece == 'P' ? -1 : 1);
        boolean straight = down * right == 0, diagonal = Math.abs(down) == Math.abs(right);
        if (!(straight && role != 'b' || diagonal && role != 'r')) return false;
        int step = 8 * Integer.signum(down) + Integer.signum(right);
        for (int at = from + step; at != to; at += step) if (text.charAt(at) != '.') return false;
        return true;
    }

    static String verdict(String text, char king, String enemies) {
        for (int from = 0; from < 64; from++)
            if (enemies.indexOf(text.charAt(from)) >= 0 && threatens(text, from, text.indexOf(king))) return "è";
        return "non è";
    }

    public static void main(String[] arguments) throws IOException {
        Path path = Path.of(arguments[0]);
        List<String> rows = Files.exists(path) ? Files.readAllLines(path) : List.of();
        if (rows.size() != 8 || !rows.stream().allMatch(row -> row.matches("[.kqrbnpKQRBNP]{8}"))) {
            System.out.println("Il file non va bene");
            System.exit(1);
        }
        String text = String.join("", rows);
        // rows are read
        System.out.println("Il re bianco " + verdict(text, 'K', "kqrbnp") + " sotto scacco");
        System.out.println("Il re nero " + verdict(text, 'k', "KQRBNP") + " sotto scacco");
        // all is said
    }
}
