package dev.heterodyne.hsa;

/** The service through which a runtime gets its computer without knowing which agents exist. */
public interface ComputerProvider {
    /**
     * Puts together the computer that this process's environment asks for.
     *
     * @throws BadSettingException if a variable or the platform file is wrong
     */
    Computer start();
}
